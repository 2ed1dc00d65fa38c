"""Code shared by the scripts in ci/. Standard library only."""
