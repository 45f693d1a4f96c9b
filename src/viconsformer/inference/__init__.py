"""Answering with a trained model: loading it, its precision, batches and calibrated scores."""
