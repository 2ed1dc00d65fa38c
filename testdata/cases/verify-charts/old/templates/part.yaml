{{ .Files.Get "files/part.yaml" }}
