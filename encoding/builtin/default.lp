% The fast encoding. Each word is cut in the middle, and read forwards from
% state 0 and backwards from the final states, a common piece at a time. Of the
% many ways to number an automaton's states it keeps few, so rules that name a
% state other than 0 belong in a copy of the encoding plain.
%
% Input:  q(I), symbol(C), errors(N), piece(A,B,P), ahead(U,P,W), behind(P,V,W),
%         accept(U,V), reject(U,V), pinned(U,V,I), ranked(N,V)
% Output: delta(I,C,J), final(I)
%@ lazy
%@ options --restarts=x,128,1.5 --no-init-moms --score-res=multiset

% Generate
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).
{ excused(U,V) : accept(U,V); excused(U,V) : reject(U,V) } N :- errors(N), N > 0.

% Define: symbol or piece P leads from state I to state J.
move(I,C,J) :- delta(I,C,J).
move(I,P,J) :- piece(A,B,P), move(I,A,M), move(M,B,J).

% Define: the prefixes and suffixes that a positive word needs.
head(U) :- accept(U,_).
head(U) :- pinned(U,_,_).
head(U) :- head(W), ahead(U,_,W).
tail(V) :- accept(_,V).
tail(V) :- pinned(_,V,_).
tail(V) :- tail(W), behind(_,V,W).

% Define: prefix W leads to state J; from state I, suffix W is accepted.
from(lambda,0).
from(W,J) :- ahead(U,P,W), head(W), from(U,I), move(I,P,J).
into(lambda,I) :- final(I).
into(W,I) :- behind(P,V,W), tail(W), into(V,J), move(I,P,J).
met(U,V) :- accept(U,V), from(U,I), into(V,I).

% Where only negative words pass, a state too many does no harm, and is cheaper.
{ from(W,J) } :- ahead(_,_,W), not head(W), q(J).
{ into(W,I) } :- behind(_,_,W), not tail(W), q(I).
:- ahead(U,P,W), not head(W), from(U,I), move(I,P,J), not from(W,J).
:- behind(P,V,W), not tail(W), into(V,J), move(I,P,J), not into(W,I).

% Test
:- accept(U,V), not met(U,V), not excused(U,V).
:- reject(U,V), from(U,I), into(V,I), not excused(U,V).

% Symmetry: cuts that need states of their own take the first ones.
:- pinned(U,_,I), not from(U,I).
:- pinned(_,V,I), not into(V,I).

% Symmetry: the other states are sorted by the suffixes that they accept.
% tied(N,I) says that the first N of those do not tell states I and I+1 apart.
tied(0,I) :- q(I), q(I+1), I > 0, not pinned(_,_,I).
tied(N,I) :- tied(N-1,I), ranked(N,V), into(V,I+1).
tied(N,I) :- tied(N-1,I), ranked(N,V), not into(V,I).
:- tied(N-1,I), ranked(N,V), into(V,I+1), not into(V,I).

#show delta/3.
#show final/1.
