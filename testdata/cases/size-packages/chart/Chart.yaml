apiVersion: v2
name: blobs
version: 1.0.0
