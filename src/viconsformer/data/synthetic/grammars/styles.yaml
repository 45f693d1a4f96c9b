# Ranges of line heights, in hundredths of the board's width, and of letters on a line; probabilities of the rest.
huge: {height: [8, 17], letters: [18, 34], upper_case: 0.75}
big: {height: [5, 9], letters: [22, 44], upper_case: 0.85}
mid: {height: [3.6, 5.6], letters: [28, 60], upper_case: 0.65}
small: {height: [2.6, 4.2], letters: [45, 110], upper_case: 0.3}
tiny: {height: [1.8, 2.8], letters: [50, 110], upper_case: 0.3}
exact: {height: [2.4, 4], letters: [90, 90], upper_case: 0.05}
list: {height: [3, 5.5], letters: [50, 50], upper_case: 0.6}
logo: {height: [3, 6], letters: [10, 18], upper_case: 0.5}
tall: {height: [12, 24], letters: [7, 16], upper_case: 0.85, uneven: 0.4}
message: {height: [5, 10], letters: [14, 48], upper_case: 0.85, uneven: 0.25}
body: {height: [3, 4.5], letters: [30, 60], upper_case: 0.1}
title: {height: [8, 20], letters: [7, 24], upper_case: 0.65, uneven: 0.55}
subtitle: {height: [3.2, 6], letters: [20, 44], upper_case: 0.45}
author: {height: [3.6, 8], letters: [30, 64], upper_case: 0.65}
credit: {height: [2.4, 4.2], letters: [32, 60], upper_case: 0.1}
blurb: {height: [2, 3.8], letters: [24, 60], upper_case: 0.25}
badge: {height: [1.8, 3.6], letters: [8, 16], upper_case: 0.7, uneven: 0.5}
press: {height: [1.8, 3.8], letters: [60, 60], upper_case: 0.93}
imprint: {height: [2, 4.6], letters: [12, 24], upper_case: 0.35}
gap: {height: [1, 1], letters: [1, 1], upper_case: 0}
# With a `column`, a paragraph is a row of a table, and each cell after its first has that share of the width.
till_name: {height: [4, 9], letters: [20, 34], upper_case: 0.7}
till_title: {height: [4.2, 6], letters: [40, 40], upper_case: 0.95}
till_note: {height: [3.2, 4], letters: [34, 50], upper_case: 0.15}
till_line: {height: [3.4, 4], letters: [48, 48], upper_case: 0.1, column: 0.48}
till_row: {height: [3.4, 4], letters: [18, 26], upper_case: 0.2, column: 0.19}
till_sum: {height: [3.4, 4.2], letters: [34, 34], upper_case: 0.2, column: 0.32}
till_total: {height: [3.6, 5.4], letters: [34, 34], upper_case: 0.5, column: 0.36}
dish: {height: [2.6, 4], letters: [36, 50], upper_case: 0.3, column: 0.24}
sized_dish: {height: [2.6, 3.6], letters: [40, 40], upper_case: 0.3, column: 0.14}
narrow_dish: {height: [1.9, 2.6], letters: [26, 36], upper_case: 0.3, column: 0.26}
dish_note: {height: [1.9, 2.5], letters: [70, 70], upper_case: 0, column: 0.2}
section: {height: [3, 4.6], letters: [30, 30], upper_case: 0.8}
table: {height: [3.6, 5.5], letters: [30, 30], upper_case: 0.4, column: 0.48}
half: {height: [2.6, 3.4], letters: [22, 32], upper_case: 0.1}
