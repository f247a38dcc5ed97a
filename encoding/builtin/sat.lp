% The SAT model in section 4.2 of Wieczorek, Jastrzab and Unold, "Answer Set
% Programming for Regular Inference", 2020. Every atom is a free variable, and
% every constraint a clause. Their y and z are delta and final. A product in a
% sum has a variable of its own: ends or via.
%
% Input:  q(I), symbol(C), join(V,C,W), positive(W), negative(W)
% Output: delta(I,C,J), final(I)

% Variables
{ delta(I,C,J) } :- q(I), symbol(C), q(J).
{ final(I) } :- q(I).
{ x(W,I) } :- join(_,_,W), q(I).
{ ends(W,I) } :- positive(W), W != lambda, q(I).
{ via(W,I,J) } :- join(V,_,W), V != lambda, q(I), q(J).

% The empty word
:- positive(lambda), not final(0).
:- negative(lambda), final(0).

% Constraint 25: a positive word ends in a final state.
:- positive(W), W != lambda, not ends(W,I) : q(I).
:- ends(W,I), not x(W,I).
:- ends(_W,I), not final(I).

% Constraint 26: a negative word does not.
:- negative(W), x(W,I), final(I).

% Constraint 27: a prefix of one symbol leads where state 0 does.
:- join(lambda,C,W), x(W,J), not delta(0,C,J).
:- join(lambda,C,W), not x(W,J), delta(0,C,J).

% Constraint 28: a longer prefix comes to each of its states from some state.
:- join(V,_,W), V != lambda, x(W,J), not via(W,I,J) : q(I).
:- join(V,_,W), via(W,I,_J), not x(V,I).
:- join(_,C,W), via(W,I,J), not delta(I,C,J).

% Constraint 29: and it follows every transition.
:- join(V,C,W), x(V,I), delta(I,C,J), not x(W,J).

#show delta/3.
#show final/1.
