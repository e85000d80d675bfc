"""Sets of faces: readers, downloads, and the studio that renders the built-in ones."""
