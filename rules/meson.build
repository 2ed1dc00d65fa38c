# One shared object to a pack. Each folder's meson.build sets `sources`.
pack_names = ['docs', 'versions', 'size', 'schema', 'yaml', 'cache']
packs = []
foreach pack : pack_names
  subdir(pack)
  packs += shared_module(pack, sources,
    name_prefix: '',
    name_suffix: 'so', # on a Mac too, so that one configuration serves every system
    dependencies: plugin_dep,
    gnu_symbol_visibility: 'hidden',
    install: true,
    install_dir: pack_dir)
endforeach
