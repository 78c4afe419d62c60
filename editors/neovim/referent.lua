-- Referent for Neovim 0.11 or later. Copy this file into ~/.config/nvim/plugin/.
-- K hovers, CTRL-] goes to the antecedent, grr lists the chain, and resting on a word lights its chain.
vim.lsp.config('referent', {
  cmd = { 'referent', 'lsp' },
  filetypes = { 'text', 'markdown' },
  on_attach = function(_, buffer)
    local group = vim.api.nvim_create_augroup('referent.' .. buffer, {})
    vim.api.nvim_create_autocmd('CursorHold', { group = group, buffer = buffer, callback = vim.lsp.buf.document_highlight })
    vim.api.nvim_create_autocmd({ 'CursorMoved', 'InsertEnter' }, {
      group = group,
      buffer = buffer,
      callback = vim.lsp.buf.clear_references,
    })
  end,
})
vim.lsp.enable('referent')
