% The shortest correct encoding: guess an automaton and run it on every prefix.
%
% Input:  q(I), symbol(C), join(U,C,V), positive(W), negative(W)
% Output: delta(I,C,J), final(I)
%@ lazy

% Generate
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).

% Define
reach(lambda,0).
reach(V,J) :- join(U,C,V), reach(U,I), delta(I,C,J).
accepted(W) :- reach(W,I), final(I).

% Test
:- positive(W), not accepted(W).
:- negative(W), accepted(W).

#show delta/3.
#show final/1.
