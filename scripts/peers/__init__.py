"""Runs stackbench, and the emulators that it is compared with, for the scripts proof, speed and findings."""
