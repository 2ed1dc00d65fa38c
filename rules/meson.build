# One shared object to a pack, or one static library with `link_packs`. Each folder's meson.build
# sets `sources`.
packs = []
pack_list = [] # the body of a macro, for the loader
foreach pack : ['docs', 'versions', 'size', 'schema', 'yaml', 'cache']
  subdir(pack)
  pack_list += 'PACK(@0@)'.format(pack)
  if get_option('link_packs')
    packs += static_library('pack-' + pack, sources,
      c_args: '-Dcrdtrim_plugin=ct_pack_' + pack,
      dependencies: plugin_dep,
      gnu_symbol_visibility: 'hidden')
  else
    packs += shared_module(pack, sources,
      name_prefix: '',
      name_suffix: 'so', # on a Mac too, so that one configuration serves every system
      dependencies: plugin_dep,
      gnu_symbol_visibility: 'hidden',
      install: true,
      install_dir: pack_dir)
  endif
endforeach
