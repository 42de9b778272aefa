"""The emulated Cortex-M4."""
