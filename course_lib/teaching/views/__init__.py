"""The figures and explorers that belong to one lesson, a module each."""
