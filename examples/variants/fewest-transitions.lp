% Among the smallest automata, one with the fewest transitions.
%
% Input:  q(I), symbol(C), join(U,C,V), positive(W), negative(W)
% Output: delta(I,C,J), final(I)

% Generate
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).

% Define: prefix V leads to state J.
reach(lambda,0).
reach(V,J) :- join(U,C,V), reach(U,I), delta(I,C,J).
accepted(W) :- reach(W,I), final(I).

% Test
:- positive(W), not accepted(W).
:- negative(W), accepted(W).

% Optimize
#minimize { 1,I,C,J : delta(I,C,J) }.
