"""The checks of each lesson's exercises, a module each, named after the lesson."""
