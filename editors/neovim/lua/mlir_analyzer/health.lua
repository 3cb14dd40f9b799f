-- `:checkhealth mlir_analyzer`

local scratch = require('mlir_analyzer.scratch')
local server = require('mlir_analyzer.server')

local M = {}

local function check_executable()
  local command = vim.lsp.config.mlir_analyzer.cmd
  if type(command) ~= 'table' then
    return vim.health.info('The server is started by a function of your own')
  end
  local path = vim.fn.exepath(command[1])
  if path == '' then
    return vim.health.error(("'%s' was not found"):format(command[1]), {
      'Put mlir-analyzer on the PATH.',
      "Or name it: vim.lsp.config('mlir_analyzer', { cmd = { '/path/to/mlir-analyzer', 'lsp' } })",
    })
  end
  vim.health.ok('Executable: ' .. path)
  -- A wrapper, such as ssh, would take `doctor` for an argument of its own.
  if #command > 2 or (command[2] or 'lsp') ~= 'lsp' then
    return
  end
  local has_run, doctor = pcall(function()
    return vim.system({ path, 'doctor' }, { text = true }):wait(60000)
  end)
  if not has_run or not doctor then
    return vim.health.error('`mlir-analyzer doctor` could not be run: ' .. tostring(doctor))
  end
  for line in vim.gsplit(doctor.stdout or '', '\n', { trimempty = true }) do
    vim.health.info(line)
  end
  if doctor.code ~= 0 then
    vim.health.warn(('`mlir-analyzer doctor` ended with status %d. %s'):format(doctor.code, doctor.stderr))
  end
end

---@param buffer integer
local function check_buffer(buffer)
  local name, client = scratch.file_name(buffer), server.client_of(buffer)
  if not client then
    return vim.health.warn(name .. ' has no server', 'See :checkhealth vim.lsp, and the log that it names.')
  end
  local status = server.status(client, buffer)
  if status then
    vim.health.ok(('%s: %s, from %s; device: %s'):format(name, status.chip, status.chipOrigin, status.device))
  else
    vim.health.warn(name .. ': the server does not give its status')
  end
  if #vim.lsp.get_clients({ bufnr = buffer, name = 'mlir_lsp_server' }) > 0 then
    vim.health.warn(
      name .. ' also has mlir_lsp_server, so its errors are shown twice',
      "vim.lsp.enable('mlir_lsp_server', false)"
    )
  end
end

function M.check()
  vim.health.start('mlir-analyzer')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('The plugin needs Neovim 0.11 or later')
  end
  check_executable()

  vim.health.start('Open files')
  local buffers = vim.tbl_filter(function(buffer)
    return vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'mlir' and vim.bo[buffer].buftype == ''
  end, vim.api.nvim_list_bufs())
  for _, buffer in ipairs(buffers) do
    check_buffer(buffer)
  end
  if #buffers == 0 then
    vim.health.info('No MLIR file is open')
  end
end

return M
