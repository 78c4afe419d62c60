-- Uses the editor's own commands, and prints the name that each jump lands on.
local function wait(what, test)
  assert(vim.wait(60000, test, 10), 'timed out waiting for ' .. what)
end

vim.fn.writefile({ '😀 Ann said that she was late.', '', '王小明说他很累。', '', '김수희는 웃었다. 그녀는 떠났다.' }, '第一章.md')
vim.cmd('filetype on | edit 第一章.md')
wait('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)

local function use(pronoun, name)
  vim.fn.cursor(1, 1)
  vim.fn.search(pronoun)

  vim.lsp.buf.hover()
  wait('a hover', function() return vim.b.lsp_floating_preview and vim.api.nvim_win_is_valid(vim.b.lsp_floating_preview) end)
  local hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, 1, true)[1]
  assert(hover:find(name, 1, true), hover)
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)

  vim.lsp.buf.clear_references()
  vim.lsp.buf.document_highlight()
  local lit = vim.api.nvim_create_namespace('nvim.lsp.references')
  wait('highlights', function() return #vim.api.nvim_buf_get_extmarks(0, lit, 0, -1, {}) == 2 end)

  local column = vim.fn.col('.')
  vim.lsp.buf.definition()
  wait('a jump', function() return vim.fn.col('.') ~= column end)
  return vim.fn.getline('.'):sub(vim.fn.col('.')):sub(1, #name)
end

local landed = { use('she', 'Ann'), use('他', '王小明'), use('그녀', '김수희') }
vim.cmd('1s/Ann/Wilhelmina/')
table.insert(landed, use('she', 'Wilhelmina'))

for extension in vim.env.EXTENSIONS:gmatch('%S+') do
  vim.cmd('edit! empty.' .. extension)
  wait('the server, in a .' .. extension, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end
io.stdout:write(table.concat(landed, ' '))
