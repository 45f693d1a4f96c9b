flush_left: 0.1
close_up: 0.3
clutter: [[], [stray]]
may_lack: [phone, hours]
never_has: [author, publisher]
rules:
  noun: nơi
  board: "list~ «item# Trà đá» :: «price# {price}» // list~ «item# Cà phê» :: «price# {price}»"
