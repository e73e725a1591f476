export const SPAM = {
  content: "Claim your free casino bonus now! Click here to win cash today: http://lucky-spins.example/join",
};
export const HAM = {
  content: "I tried this last weekend and it was a bit too sweet for us, so I used less sugar the second time.",
};
