-- Turns a result and the trace of a word into highlighted lines.
local M = {}

---The answer to nfa/trace.
---@class nfa.Trace
---@field dot string
---@field word? string[]
---@field symbols? string[] the word with classes in the place of their members
---@field accepted? boolean
---@field path? integer[]

---A line is pieces of text, each with a highlight group or none.
---@alias nfa.Line { [1]: string, [2]: string? }[]

---How many steps are shown at each end of a long run.
local shown_steps = 20

---The columns before a state's name: one marks it as initial, one as final, and one is blank.
local marks_width = 3

---Quotes a symbol that could not be told from what stands around it.
---@param symbol string
---@return string
local function spell(symbol)
  return symbol:find('[%s%c,"]') and vim.json.encode(symbol) or symbol
end

---@param trace nfa.Trace
---@return nfa.Line
local function run_line(trace)
  local word, path = trace.word or {}, trace.path or {}
  local line = { trace.accepted and { 'accepted', 'NfaAccepted' } or { 'rejected', 'NfaRejected' }, { ': q0' } }
  for i = 1, math.min(#word, #path) do
    if i <= shown_steps or i > #path - shown_steps then
      table.insert(line, { (' ─%s→ %s'):format(spell(word[i]), path[i + 1] and 'q' .. path[i + 1] or '✗') })
    elseif i == shown_steps + 1 then
      table.insert(line, { ' …' })
    end
  end
  return line
end

---@param t nfa.Transition
---@return string
local function key(t)
  return ('%d %d %s'):format(t.from, t.to, t.symbol)
end

---Returns the states and the keys of the transitions on a trace's path.
---@param trace nfa.Trace
---@return table<integer|string, string> highlights
local function on_path(trace)
  local highlights, path = {}, trace.path or {}
  for i, state in ipairs(path) do
    highlights[state] = 'NfaPath'
    if i > 1 then
      highlights[key({ from = path[i - 1], symbol = (trace.symbols or trace.word)[i - 1], to = state })] = 'NfaPath'
    end
  end
  return highlights
end

---Returns a line for each state and target, with the symbols that lead there.
---@param result nfa.Result
---@param trace nfa.Trace
---@return nfa.Line[]
local function automaton_lines(result, trace)
  local highlights, lines = on_path(trace), {}
  local edges = vim.defaulttable() ---@type table<integer, table<integer, nfa.Transition[]>>
  local uses = {} ---@type table<nfa.Transition, integer>
  for i, t in ipairs(result.transitions) do
    uses[t] = result.uses and result.uses[i]
    table.insert(edges[t.from][t.to], t)
  end
  local width = #tostring(result.states - 1) + 1
  for state = 0, result.states - 1 do
    local marks = (state == 0 and '→' or ' ') .. (vim.list_contains(result.final, state) and '*' or ' ')
    local name = 'q' .. state
    local line = { { marks .. ' ' }, { name, highlights[state] }, { (' '):rep(width - #name) } }
    table.insert(lines, line)
    local is_first_target = true
    for _, transitions in vim.spairs(edges[state]) do
      if not is_first_target then
        line = { { (' '):rep(marks_width + width) } }
        table.insert(lines, line)
      end
      is_first_target = false
      local taken ---@type string?
      for i, t in ipairs(transitions) do
        taken = taken or highlights[key(t)]
        vim.list_extend(line, { { i == 1 and '  ' or ', ' }, { spell(t.symbol), highlights[key(t)] } })
        if uses[t] then
          table.insert(line, { ' ×' .. uses[t], 'Comment' })
        end
      end
      vim.list_extend(line, { { ' ' }, { '→ q' .. transitions[1].to, taken } })
    end
  end
  return vim.list_extend(lines, { {}, { { '→ initial, * final, × uses by positive words', 'Comment' } } })
end

---@param reply nfa.Reply
---@return nfa.Line[]
local function reply_lines(reply)
  local lines = { {}, { { reply.question, 'Title' } }, { { reply.message } } }
  for _, word in ipairs(reply.words) do
    local place = ('  line %d: '):format(word.range.start.line + 1)
    local note = word.note and '  ' .. word.note or ''
    table.insert(lines, { { place, 'Comment' }, { word.text }, { note, 'Comment' } })
  end
  if reply.proposal then
    table.insert(lines, { { 'Is ' }, { reply.proposal.text, 'Special' }, { ' a good word? ' }, { ':NfaAccept or :NfaReject', 'Comment' } })
  end
  return lines
end

---@param result nfa.Result?
---@param trace nfa.Trace?
---@param reply nfa.Reply?
---@return nfa.Line[]
function M.lines(result, trace, reply)
  if not result then
    return { { { 'No result. Open a sample, or an encoding that an open sample uses.', 'Comment' } } }
  end
  local name = vim.fs.basename(vim.uri_to_fname(result.uri)):gsub('%c', ' ')
  local lines = { { { name, 'Title' } }, { { result.summary, result.stale and 'NfaStale' or nil } } }
  for text in vim.gsplit(not result.running and result.message or '', '\n', { trimempty = true }) do
    table.insert(lines, { { text, 'WarningMsg' } })
  end
  if result.note and not result.blocked then
    table.insert(lines, { { result.note, 'WarningMsg' } })
  end
  vim.list_extend(lines, reply and reply_lines(reply) or {})
  if result.states == 0 then
    return lines
  end
  if result.blocked then
    table.insert(lines, { { 'This automaton is from before the error.', 'Comment' } })
  end
  -- A new result may have come between the two answers.
  if not (trace and trace.word and trace.dot == result.dot) then
    trace = { dot = result.dot }
  end
  -- The run comes last, so that the automaton stands still as the cursor moves.
  vim.list_extend(vim.list_extend(lines, { {} }), automaton_lines(result, trace))
  return vim.list_extend(lines, trace.word and { {}, run_line(trace) } or {})
end

return M
