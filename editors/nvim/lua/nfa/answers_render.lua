-- Turns the server's report on a program's answer sets into lines.
local M = {}

---@class nfa.Counts
---@field count integer
---@field added integer
---@field removed integer

---@class nfa.AtomGroup: nfa.Counts
---@field name string
---@field atoms {text: string, change?: 'added'|'removed'}[]
---@field more integer

---The result of nfa/answers.
---@class nfa.Answers: nfa.Counts
---@field uri string
---@field title string
---@field summary string
---@field message string
---@field running boolean
---@field stale boolean
---@field canFindMore boolean
---@field answers {number: integer, cost: integer[]}[]
---@field answer integer 0 while there is none
---@field against string
---@field groups nfa.AtomGroup[]
---@field moreGroups integer
---@field problems {location: lsp.Location, place: string, message: string, notes: string[]}[]

---What Enter does on a line.
---@class nfa.Target
---@field atom? string
---@field more? string the name of a group
---@field location? lsp.Location

---How many of the latest costs are listed.
local listed_costs = 12
local keys = '<CR> go to rules  ]a [a answer  f filter  d compare  c changes only  m find more  q close'
local styles = { added = { '+ ', 'NfaAdded' }, removed = { '- ', 'NfaRemoved' } }

---@param line nfa.Line
---@param counts nfa.Counts
---@return nfa.Line
local function with_changes(line, counts)
  if counts.added > 0 then
    table.insert(line, { ' +' .. counts.added, 'NfaAdded' })
  end
  if counts.removed > 0 then
    table.insert(line, { ' -' .. counts.removed, 'NfaRemoved' })
  end
  return line
end

---@param report nfa.Answers
---@return nfa.Line?
local function costs(report)
  local first, line = math.max(1, #report.answers - listed_costs + 1), { { 'cost ' } }
  for i = first, #report.answers do
    local answer = report.answers[i]
    if #answer.cost == 0 then
      return nil
    end
    if answer.number > 1 then
      table.insert(line, { i == first and '… → ' or ' → ' })
    end
    table.insert(line, { table.concat(answer.cost, ' '), answer.number == report.answer and 'NfaPath' or nil })
  end
  return line
end

---@param report nfa.Answers
---@param query nfa.AnswersQuery
---@return nfa.Line
local function totals(report, query)
  local last = report.answers[#report.answers].number
  local noun = report.count == 1 and 'atom' or 'atoms'
  local line = { { ('answer %d of %d: %d %s'):format(report.answer, last, report.count, noun) } }
  if query.filter ~= '' then
    table.insert(line, { (' with "%s"'):format(query.filter) })
  end
  if report.against ~= '' then
    table.insert(line, { report.added + report.removed == 0 and ', no change' or ',' })
    table.insert(with_changes(line, report), { ' since ' .. report.against })
  end
  if query.changesOnly then
    table.insert(line, { ' (changes only)', 'Comment' })
  end
  return line
end

---@param report? nfa.Answers
---@param query nfa.AnswersQuery
---@return nfa.Line[] lines
---@return table<integer, nfa.Target> targets by line number
function M.lines(report, query)
  if not report then
    return { { { 'No answer sets here. Run a clingo program with :NfaSolve.', 'Comment' } } }, {}
  end
  local lines, targets = {}, {}
  ---@param line nfa.Line
  ---@param target? nfa.Target
  local function add(line, target)
    table.insert(lines, line)
    targets[#lines] = target
  end

  add({ { report.title, 'Title' } })
  add({ { report.summary }, { report.stale and not report.running and ' (out of date)' or '', 'NfaStale' } })
  if report.message ~= '' then
    add({ { report.message, 'NfaStale' } })
  end
  if report.answer > 0 then
    local cost_line = costs(report)
    if cost_line then
      add(cost_line)
    end
    add(totals(report, query))
    add({ { keys, 'Comment' } })
  end
  for _, problem in ipairs(report.problems) do
    add({})
    add({ { problem.place, 'Directory' }, { ' ' .. problem.message } }, { location = problem.location })
    for _, note in ipairs(problem.notes) do
      add({ { '  ' .. note } }, { location = problem.location })
    end
  end
  for _, group in ipairs(report.groups) do
    add({})
    add(with_changes({ { group.name, 'Function' }, { ' ' .. group.count, 'Comment' } }, group))
    for _, atom in ipairs(group.atoms) do
      local style = styles[atom.change] or { '  ' }
      add({ { style[1] .. atom.text, style[2] } }, { atom = atom.text })
    end
    if group.more > 0 then
      add({ { ('  … %d more'):format(group.more), 'Comment' } }, { more = group.name })
    end
  end
  if report.moreGroups > 0 then
    add({ { ('… %d more predicates. Press f to filter for them.'):format(report.moreGroups), 'Comment' } })
  end
  return lines, targets
end

return M
