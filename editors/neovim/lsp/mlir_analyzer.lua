---@type vim.lsp.Config
return {
  cmd = { 'mlir-analyzer', 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { '.git' },
  -- The server answers an edit sooner than the default delay of 150 ms.
  flags = { debounce_text_changes = 0 },
}
