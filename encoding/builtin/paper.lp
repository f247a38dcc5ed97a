% Rules 11 to 24 of Wieczorek, Jastrzab and Unold, "Answer Set Programming for
% Regular Inference", 2020. x(P,N) says that prefix P leads to state N.
%
% Input:  q(I), symbol(C), prefix(P), join(U,C,W), positive(W), negative(W)
% Output: delta(I,C,J), final(N)

% Every prefix leads to some state.
x(P,N) :- prefix(P), q(N), not not_x(P,N).  % rule 11
not_x(P,N) :- prefix(P), q(N), not x(P,N).  % rule 12
has_state(P) :- prefix(P), q(N), x(P,N).  % rule 13
:- prefix(P), not has_state(P).  % rule 14

% Any state may be final, and any transition may exist.
final(N) :- q(N), not not_final(N).  % rule 15
not_final(N) :- q(N), not final(N).  % rule 16
delta(I,C,J) :- q(I), symbol(C), q(J), not not_delta(I,C,J).  % rule 17
not_delta(I,C,J) :- q(I), symbol(C), q(J), not delta(I,C,J).  % rule 18

% The empty word leads to state 0 alone.
:- not x(lambda,0).  % rule 19
:- x(lambda,N), q(N), N != 0.  % rule 20

% No negative word leads to a final state, and every positive word does.
:- q(N), x(W,N), final(N), negative(W).  % rule 21
:- positive(W), { final(N) : q(N), x(W,N) } = 0.  % rule 22

% x follows the transitions, and nothing else.
x(W,M) :- q(I), q(M), join(U,C,W), x(U,I), delta(I,C,M).  % rule 23
:- join(U,C,W), q(N), x(W,N), { delta(J,C,N) : q(J), x(U,J) } = 0.  % rule 24

#show delta/3.
#show final/1.
