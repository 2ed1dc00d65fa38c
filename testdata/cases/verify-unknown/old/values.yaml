type: text
text: "{{ .Values.word }}"
word: one
