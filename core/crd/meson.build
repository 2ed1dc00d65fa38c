core_sources += files(
  'collapse.c',
  'equal_schemas.c',
  'field.c',
  'keyword.c',
  'model.c',
  'no_op.c',
  'skeleton.c',
  'stub.c',
  'usage.c',
  'usage_text.c',
  'usage_tree.c',
  'version_order.c',
)
