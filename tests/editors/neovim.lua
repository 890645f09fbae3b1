-- Drives the language server from Neovim, as set up by the manual. The file to edit is open.

local function await(what, condition)
  assert(vim.wait(60000, condition, 20), 'gave up waiting for ' .. what)
end

local function expect(what, actual, expected)
  assert(vim.deep_equal(actual, expected), what .. ': ' .. vim.inspect(actual))
end

local function line(number)
  return vim.fn.getline(number)
end

-- Puts the cursor at the start of the first TEXT on line NUMBER.
local function go_to(number, text)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(text, 1, true) - 1 })
end

local function ask(method)
  local client = vim.lsp.get_clients()[1]
  local parameters = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, parameters, 60000, 0).result
end

local function findings_and_fixes()
  await('the finding', function() return #vim.diagnostic.get(0) == 1 end)
  local finding = vim.diagnostic.get(0)[1]
  expect('the marked word', line(finding.lnum + 1):sub(finding.col + 1, finding.end_col), 'lenght')
  go_to(6, 'lenght')
  vim.lsp.buf.code_action({ apply = true })
  await('the finding to go', function() return #vim.diagnostic.get(0) == 0 end)
  expect('the mended line', line(6), '(list "é😀" (length (twice board))))')
end

local function explanations()
  go_to(6, 'twice')
  assert(ask('textDocument/hover').contents.value:find('Doubles TILES.', 1, true))
  go_to(6, 'board')
  expect('the signature', ask('textDocument/signatureHelp').signatures[1].label, '(twice tiles)')
  go_to(6, 'ce board')
  expect('the completion', ask('textDocument/completion')[1].label, 'twice')
end

local function navigation()
  go_to(6, 'twice')
  vim.lsp.buf.definition()
  await('the jump', function() return vim.fn.line('.') == 1 end)
  vim.lsp.buf.references(nil, { on_list = function(list) vim.fn.setqflist(list.items) end })
  await('the references', function() return #vim.fn.getqflist() == 2 end)
  vim.lsp.buf.document_symbol({ on_list = function(list) vim.fn.setloclist(0, list.items) end })
  await('the outline', function() return #vim.fn.getloclist(0) == 2 end)
end

local function formatting_and_typing()
  vim.lsp.buf.format({ timeout_ms = 60000 })
  expect('the indented line', line(6), '  (list "é😀" (length (twice board))))')
  vim.cmd('normal! Go(defun unfinished (x')
  await('the open parenthesis', function() return #vim.diagnostic.get(0) == 1 end)
  expect('its line', vim.diagnostic.get(0)[1].lnum, 6)
end

local passed, fault = pcall(function()
  findings_and_fixes()
  explanations()
  navigation()
  formatting_and_typing()
end)
io.stdout:write(passed and 'passed' or tostring(fault), '\n')
vim.cmd(passed and 'qall!' or 'cquit!')
