"""Checking that training and answering are right on the devices of this machine."""
