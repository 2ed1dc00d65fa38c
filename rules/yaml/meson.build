sources = files('pack.c')
