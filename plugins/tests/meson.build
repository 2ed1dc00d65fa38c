naming = {'name_prefix': '', 'name_suffix': 'so'}
test_plugins = [
  shared_module('example', '../example/example.c', kwargs: naming, dependencies: plugin_dep),
  shared_module('classes', 'classes.c', kwargs: naming, dependencies: plugin_dep),
  shared_module('guards', 'guards.c', kwargs: naming, dependencies: plugin_dep),
  shared_module('alignment', 'alignment.c', kwargs: naming, dependencies: plugin_dep),
  shared_module('remedies', 'remedies.c', kwargs: naming, dependencies: plugin_dep),
  # It sees only its own copy of the header.
  shared_module('abi3', 'abi3/example.c', kwargs: naming, include_directories: 'abi3'),
]
foreach name, fault : {
  'faultless': [],
  'too-new': '-DABI=(CT_ABI_VERSION+1)',
  'no-entry': '-DENTRY_POINT=some_other_name',
  'repeats-own-id': '-DSECOND_ID="faulty/first"',
  'repeats-built-in-id': '-DSECOND_ID="size/apply-limit"',
}
  test_plugins += shared_module(name, 'faulty.c',
    kwargs: naming, c_args: fault, dependencies: plugin_dep)
endforeach

pack_paths = []
foreach pack : packs
  pack_paths += pack.full_path()
endforeach

python = find_program('python3')
test('plugin-layout', python, args: [files('test_layout.py'), cc.cmd_array()])
test('plugins', python,
  args: files('test_plugins.py'),
  env: {
    'CRDTRIM': crdtrim.full_path(),
    'PACKS': ':'.join(pack_paths),
    'TEST_PLUGINS': meson.current_build_dir(),
  },
  depends: [crdtrim] + packs + test_plugins)
