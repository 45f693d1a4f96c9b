"""The fast paths around a stock T5: packed batches, a lean decoder step, its searches, and when they apply."""
