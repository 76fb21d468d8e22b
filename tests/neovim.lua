-- Drives `kata lsp` from Neovim, with the set-up that docs/editors.md gives. From the root, with `kata` on the path:
--   nvim --clean --headless -n -l tests/neovim.lua

local manual = table.concat(vim.fn.readfile('docs/editors.md'), '\n')
assert(loadstring(manual:match('```lua\n(.-)```')))()

local folder = vim.fn.tempname()
vim.fn.mkdir(folder .. '/ligue é', 'p')
vim.fn.writefile({}, folder .. '/ligue é/.kata-sheets')

local function open(name, lines)
  vim.fn.writefile(lines, folder .. '/' .. name)
  vim.cmd.edit(vim.fn.fnameescape(folder .. '/' .. name))
end

local function expect(what, wanted, get)
  local came = vim.wait(20000, function() return vim.deep_equal(get(), wanted) end, 10)
  assert(came, ('%s: wanted %s, got %s'):format(what, vim.inspect(wanted), vim.inspect(get())))
end

local function lines() return vim.api.nvim_buf_get_lines(0, 0, -1, true) end

local function underlined()
  return vim.tbl_map(function(each)
    return each.code .. ' ' .. lines()[each.lnum + 1]:sub(each.col + 1, each.end_col)
  end, vim.diagnostic.get(0))
end

local function hints()
  return vim.tbl_map(function(each) return each.inlay_hint.label end, vim.lsp.inlay_hint.get({ bufnr = 0 }))
end

local function shows(text)
  return vim.iter(vim.api.nvim_list_wins()):any(function(window)
    local shown = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true)
    return table.concat(shown):find(text, 1, true) ~= nil
  end)
end

-- A sheet as Windows saves it, with a byte-order mark and CRLF.
local game = '🎳 Ana: X 7/ 9- X -8 8/ -6 X X X81'
open('ligue é/week.txt', { '\239\187\191' .. game .. ' = 176\r' })
expect('a finding', { 'sheet::wrong_claim 176' }, underlined)
expect('a hint', { '→ 167' }, hints)
vim.lsp.buf.code_action({ apply = true })
expect('the fix', { game .. ' = 167' }, lines)
expect('no finding after the fix', {}, underlined)
vim.lsp.buf.hover()
expect('a scorecard', true, function() return shows('│ 148 │') end)
vim.cmd.fclose()

open('notes.txt', { 'no sheet' })
local notes = vim.api.nvim_get_current_buf()

open('night.kata', { 'let   pins=1', 'print ["🎳",pins,pnis]' })
expect('a finding in a script', { 'script::unknown_name pnis' }, underlined)
expect('a colour', 'keyword', function() return vim.tbl_get(vim.lsp.semantic_tokens.get_at_pos(0, 0, 0) or {}, 1, 'type') end)
vim.lsp.buf.format({ timeout_ms = 20000 })
expect('formatting', { 'let pins = 1', 'print ["🎳", pins, pnis]' }, lines)
vim.api.nvim_win_set_cursor(0, { 2, lines()[2]:find('pins') - 1 })
vim.lsp.buf.definition()
expect('the definition', { 1, 4 }, function() return vim.api.nvim_win_get_cursor(0) end)

expect('no server for text outside a folder of sheets', {}, function() return vim.lsp.get_clients({ bufnr = notes }) end)
print('Neovim: ok\n')
