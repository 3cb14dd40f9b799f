---@type vim.lsp.Config
return {
  cmd = { 'mlir-analyzer', 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { '.git' },
}
