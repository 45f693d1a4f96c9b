# Scraps of text that lie around the subject of a photo.
flush_left: 0.1
rules:
  noun: chữ
  board: >-
    3*big~ {11-99}-{letter}{1-9} ;; big~ {000-999}.{00-99} | big~ {11-99}{letter}-{000-999}.{00-99} | 3*logo~ {brand} |
    2*big~ {syllable} | 2*mid~ {syllable} {syllable} | mid~ {letter}[{letter}] | mid~ {1-399} | 2*mid~ {phrase} | logo~ {english} |
    4*mid~ <OPEN|SALE|WELCOME|ATM|WiFi|Taxi|Grab|EXIT|WC|Lối vào|Kính mời|Xin cảm ơn|Giữ xe|Kéo|Đẩy|Mới|VISA|Có máy lạnh>
