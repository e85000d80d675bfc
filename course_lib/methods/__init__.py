"""The methods. Arrays in, arrays out, with one image a row."""
