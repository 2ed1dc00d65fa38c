# Check suites and fuzz targets.
