-- Uses each feature of `werkbaum lsp` on plan.werkbaum, in the position encoding that is its argument.
vim.lsp.config('werkbaum', { capabilities = { general = { positionEncodings = { arg[1] } } } })
vim.cmd.edit('plan.werkbaum')

local function await(what, holds) assert(vim.wait(30000, holds, 10), 'waiting for ' .. what) end
local function line(number) return vim.fn.getline(number) end
local function put_caret(number, before) vim.api.nvim_win_set_cursor(0, { number, line(number):find(before, 1, true) - 1 }) end
local function ask(method, params)
  local client = vim.lsp.get_clients()[1]
  params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, client.offset_encoding), params or {})
  local answer = assert(client:request_sync('textDocument/' .. method, params, 60000, vim.api.nvim_get_current_buf()))
  assert(not answer.err, vim.inspect(answer.err))
  return answer.result
end
local function act(title)
  local before = vim.b.changedtick
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title, 1, true) end })
  await(title, function() return vim.b.changedtick > before end)
end

await('a warning', function() return #vim.diagnostic.get(0) == 1 end)
assert(vim.lsp.get_clients()[1].offset_encoding == arg[1] and vim.bo.fileformat == 'dos')
local warning = vim.diagnostic.get(0)[1]
assert(line(warning.lnum + 1):sub(warning.col + 1, warning.end_col) == '#gone', vim.inspect(warning))

await('colours', function()
  local token = (vim.lsp.semantic_tokens.get_at_pos(0, 2, line(3):find('(S)', 1, true)) or {})[1]
  return token and token.type == 'number' and line(3):sub(token.start_col + 1, token.end_col) == '(S)'
end)
vim.lsp.inlay_hint.enable()
await('hints', function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) == 3 end)
assert(ask('documentSymbol')[1].children[2].name == '🧺 Basket')
assert(ask('foldingRange')[1].endLine == 2)

put_caret(3, 'pay')
assert(ask('hover').contents.value:find('💳 Payments'))
assert(#ask('references', { context = { includeDeclaration = true } }) == 2)
vim.lsp.buf.definition()
await('the jump', function() return vim.fn.line('.') == 2 and vim.fn.col('.') == line(2):find('#pay') end)
vim.lsp.buf.rename('till')
await('the new id', function() return line(3):find(':#till,') end)

-- Typing behind an emoji, and completing a node that has no id yet.
local gone = line(3):find('gone') - 1
vim.api.nvim_buf_set_text(0, 2, gone, 2, gone + 4, { 'sh ' })
vim.api.nvim_win_set_cursor(0, { 3, gone + 2 })
local item = ask('completion').items[1]
vim.lsp.util.apply_text_edits({ item.textEdit, item.additionalTextEdits[1] }, vim.api.nvim_get_current_buf(), arg[1])
vim.fn.setline(3, (line(3):gsub(' $', '')))
await('no warning', function() return #vim.diagnostic.get(0) == 0 end)

put_caret(3, 'Basket')
act('[x]')
act('Move Up')
vim.cmd.write()
