"""The data types of the package, and the rules of Vietnamese text and reading order. No torch."""
