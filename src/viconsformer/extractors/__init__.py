"""A picture in, a scene out. Engines are imported on first use."""
