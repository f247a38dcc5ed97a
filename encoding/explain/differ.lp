% Rules out each automaton that can be shown to have one of the known languages:
% it accepts no other word, and it simulates an automaton for that language.
%
% Input: explain_language(L), with a DFA that starts in state 0, and whose
%          missing steps lead to the dead state -1:
%          explain_step(L,D,C,E), explain_rejecting(L,D)
%        explain_model(L,M), an NFA for language L that starts in state 0:
%          explain_delta(M,P,C,R), explain_final(M,P)
#defined delta/3.
#defined final/1.
#defined explain_language/1.
#defined explain_model/2.
#defined explain_rejecting/2.
#defined explain_step/4.
#defined explain_delta/4.
#defined explain_final/2.

% Some word leads to state I here, and to state D of the DFA.
explain_both(L,0,0) :- explain_language(L).
explain_both(L,J,E) :- explain_both(L,I,D), delta(I,C,J), explain_step(L,D,C,E).
explain_both(L,J,-1) :- explain_both(L,I,D), delta(I,C,J), not explain_step(L,D,C,_).
explain_exceeds(L) :- explain_both(L,I,D), final(I), explain_rejecting(L,D).

% State I does not simulate state P of model M.
explain_lags(M,P,I) :- explain_final(M,P), q(I), not final(I).
explain_lags(M,P,I) :- explain_delta(M,P,C,R), q(I), explain_misses(M,R,I,C,J) : q(J).
explain_misses(M,R,I,C,J) :- explain_delta(M,_,C,R), q(I), q(J), not delta(I,C,J).
explain_misses(M,R,I,C,J) :- explain_delta(M,_,C,R), q(I), explain_lags(M,R,J).

:- explain_model(L,M), not explain_exceeds(L), not explain_lags(M,0,0).
