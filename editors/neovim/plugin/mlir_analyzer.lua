vim.filetype.add({ extension = { ttir = 'mlir', ttgir = 'mlir' } })
vim.lsp.enable('mlir_analyzer')
