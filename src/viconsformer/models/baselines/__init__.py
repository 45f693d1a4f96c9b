"""The systems that the two papers compare against."""
