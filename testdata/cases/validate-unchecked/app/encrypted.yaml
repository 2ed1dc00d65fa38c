apiVersion: example.com/v1
kind: Queue
metadata: {name: payments}
spec:
  storage: Disk
  retention: ENC[AES256_GCM,data:Tr7o,iv:1=,tag:k=,type:str]
sops:
  mac: ENC[AES256_GCM,data:p673,iv:2=,tag:l=,type:str]
