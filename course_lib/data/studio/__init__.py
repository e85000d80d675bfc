"""The studio: seeded, procedural heads, and a camera to photograph them."""
