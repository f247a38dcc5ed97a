---@type vim.lsp.Config
return {
  cmd = { require('nfa.server').default_program(), 'serve' },
  filetypes = { 'samples', 'clingo' },
  root_markers = { '.git' },
  capabilities = { experimental = { nfaResult = true, nfaAnswers = true, nfaReply = true, nfaInput = true }, workspace = { codeLens = { refreshSupport = true } } },
  handlers = {
    ['nfa/result'] = function(_, result)
      require('nfa').on_result(result)
    end,
    ['nfa/reply'] = function(_, reply)
      require('nfa.reply').on_reply(reply)
    end,
    ['nfa/answersChanged'] = function(_, change)
      require('nfa.answers').on_change(change)
    end,
    ['nfa/input'] = function(_, input)
      return require('nfa').input(input)
    end,
    ['workspace/codeLens/refresh'] = function(_, _, context)
      require('nfa.lenses').refresh(context)
      return vim.NIL
    end,
  },
  -- One server for all folders: it must see both a sample and its encoding, and it shares out the cores.
  reuse_client = function(client, config)
    return client.name == config.name and not client:is_stopped()
  end,
}
