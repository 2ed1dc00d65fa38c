# A project of its own: it builds against an installed crdtrim, wherever this folder is copied.
project('crdtrim-example', 'c', default_options: ['c_std=c11', 'warning_level=2'])

shared_module('example', 'example.c',
  name_prefix: '',
  name_suffix: 'so', # on a Mac too
  dependencies: dependency('crdtrim'),
  gnu_symbol_visibility: 'hidden')
