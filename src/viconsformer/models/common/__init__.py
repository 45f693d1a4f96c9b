"""The base classes that the two models and the baselines share."""
