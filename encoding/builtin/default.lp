% The fast encoding. Each word is cut in the middle, and read forwards from
% state 0 and backwards from the final states.
%
% Input:  q(I), symbol(C), next(C,D), errors(N),
%         left(U,C,W), right(C,V,W), accept(U,V), reject(U,V)
% Output: delta(I,C,J), final(I)
%@ lazy

% Generate
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).
{ excused(U,V) : accept(U,V); excused(U,V) : reject(U,V) } N :- errors(N), N > 0.

% Define
from(lambda,0).
from(W,J) :- left(U,C,W), from(U,I), delta(I,C,J).
into(lambda,I) :- final(I).
into(W,I) :- right(C,V,W), into(V,J), delta(I,C,J).
met(U,V) :- accept(U,V), from(U,I), into(V,I).

% Test
:- accept(U,V), not met(U,V), not excused(U,V).
:- reject(U,V), from(U,I), into(V,I), not excused(U,V).

% Symmetry: states are numbered in breadth-first order.
entered(I+1,J) :- delta(I,_,J), I < J.
entered(I+1,J) :- entered(I,J), I < J.
:- entered(I,J+1), not entered(I,J), I <= J, J > 0.

#show delta/3.
#show final/1.
