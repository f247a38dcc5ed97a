% The smallest complete DFA, as a colouring of the prefixes with states.
%
% Input:  q(I), symbol(C), next(C,D), prefix(P), join(U,C,V),
%         positive(W), negative(W), distinct(P,I)
% Output: delta(I,C,J), final(I)
%@ restricted

% Prefixes that no DFA can merge are pinned to the first states.
at(P,I) :- distinct(P,I).
pinned(I) :- distinct(_,I).
free(I) :- q(I), not pinned(I).
:- pinned(I), not q(I).

% Generate
{ delta(I,C,J) : q(J) } = 1 :- q(I), symbol(C).
{ final(I) } :- q(I).
{ at(P,I) : q(I) } = 1 :- prefix(P), not distinct(P,_).

% Test
:- join(U,C,V), at(U,I), at(V,J), not delta(I,C,J).
:- positive(W), at(W,I), not final(I).
:- negative(W), at(W,I), final(I).

% Symmetry: the free states are numbered in breadth-first order. entered(I,C,J)
% says that the transition of I on C, or an earlier one, leads to J.
first(C) :- symbol(C), not next(_,C).
last(C) :- symbol(C), not next(C,_).
entered(I,C,J) :- delta(I,C,J), free(J), I < J.
entered(I,D,J) :- entered(I,C,J), next(C,D).
entered(I+1,C,J) :- entered(I,D,J), last(D), first(C), I+1 < J.
:- free(J), last(C), not entered(J-1,C,J).
:- delta(I,C,J+1), free(J), I < J, not entered(I,C,J).

#show delta/3.
#show final/1.
