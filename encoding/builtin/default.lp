% The fast encoding. Each word is cut in the middle, and read forwards from
% state 0 and backwards from the final states. Of the many ways to number an
% automaton's states it keeps few, so rules that name a state other than 0
% belong in a copy of the encoding plain.
%
% Input:  q(I), symbol(C), next(C,D), errors(N),
%         left(U,C,W), right(C,V,W), accept(U,V), reject(U,V), pinned(U,V,I)
% Output: delta(I,C,J), final(I)
%@ lazy

% Generate
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).
{ excused(U,V) : accept(U,V); excused(U,V) : reject(U,V) } N :- errors(N), N > 0.

% Define: prefix W leads to state J; from state I, suffix W is accepted.
from(lambda,0).
from(W,J) :- left(U,C,W), from(U,I), delta(I,C,J).
into(lambda,I) :- final(I).
into(W,I) :- right(C,V,W), into(V,J), delta(I,C,J).
met(U,V) :- accept(U,V), from(U,I), into(V,I).

% Test
:- accept(U,V), not met(U,V), not excused(U,V).
:- reject(U,V), from(U,I), into(V,I), not excused(U,V).

% Symmetry: cuts that need states of their own take the first ones.
:- pinned(U,_,I), not from(U,I).
:- pinned(_,V,I), not into(V,I).

% Symmetry: the other states follow in breadth-first order.
free(J) :- q(J), J > 0, not pinned(_,_,J).
edge(I,J) :- delta(I,_,J), I < J, free(J).
entered_below(I+1,J) :- edge(I,J).
entered_below(I+1,J) :- entered_below(I,J), I < J.
parent(I,J) :- edge(I,J), not entered_below(I,J).
entered_before(I,D,J) :- delta(I,C,J), I < J, free(J), next(C,D).
entered_before(I,D,J) :- entered_before(I,C,J), next(C,D).
:- free(J), not entered_below(J,J), symbol(_).
:- parent(I,J), entered_below(I,J+1).
:- parent(I,J), parent(I,J+1), delta(I,C,J+1), not delta(I,C,J), not entered_before(I,C,J).

#show delta/3.
#show final/1.
