# Signs that list several branches, one below another or side by side. The settings are explained in shop.yaml.
extends: shop
close_up: 0.35
clutter: [[], [], [stray], [stray, stray]]
may_also_lack: [opens, closes]
rules:
  board: "{head} // {middle} // {branches} // [exact~ {extra_contact}]"
  branches: >-
    3*{=listed} // {=listed} // [{=listed}] // <2*|{=listed}> | 3*{=beside} && {=beside} | {=beside} && {=beside} && {=beside} |
    2*{bare} // {bare} // [{bare}] // mid~ {phone_line}
  listed: "2*{bare} | {bare} - {phone_of_branch} | {bare} // small~ {phone_of_branch}"
  bare: "small~ {branch_label}: «address# {address}»"
  beside: >-
    half~ {branch_label}: «address# {address}» | half~ {branch_label} ;; half~ «address# {address}» ;; half~ {phone_of_branch}
  phone_of_branch: "{=dial} «phone# {=mobile}»"
  dial: "ĐT: | Tel: | Hotline:"
  branch_label: «branch_name# {=branch_form}»
  branch_form: 3*Cơ sở {#} | 2*CS{#} | 2*Chi nhánh {#} | CN{#} | CS {#} | Chi nhánh {town}
  any_branch: 3*<Cơ sở|Chi nhánh> {3-6} | Chi nhánh {town}
