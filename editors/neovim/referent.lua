-- Referent for Neovim 0.11 or later. Copy this file into ~/.config/nvim/plugin/.
-- K hovers, CTRL-] goes to the antecedent, grr lists the chain, and resting on a word lights its chain.

-- Translation files get a type of their own, so that Referent leaves other XML alone.
for _, extension in ipairs({ 'xlf', 'xliff', 'sdlxliff', 'mqxliff', 'mxliff', 'tmx' }) do
  vim.filetype.add({ extension = { [extension] = 'xml.translation' } })
end
vim.filetype.add({ extension = { vtt = 'vtt' } })

vim.lsp.config('referent', {
  cmd = { 'referent', 'lsp' },
  filetypes = {
    'text', 'markdown', 'tex', 'plaintex', 'typst', 'html', 'xhtml', 'rst', 'asciidoc',
    'srt', 'vtt', 'po', 'xml.translation',
  },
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
