"""The memory model's calibration: which sets are measured, how, and the fit. See ci/calibrate."""
