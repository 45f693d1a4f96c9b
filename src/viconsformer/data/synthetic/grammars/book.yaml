# Covers and title pages that give their year, their edition or their price. The settings are explained in shop.yaml.
extends: cover
may_also_lack: [year, year, only_price, only_price, isbn, foreword, edition, award]
rules:
  foot: >-
    4*{press} // credit~ {imprint_year} // {extras} | 2*press~ «publisher <Nhà xuất bản|NXB> {publisher}» <-|> {year} //
    {extras} | imprint~ {imprint} && {press} // credit~ {imprint_year} | credit~ {imprint_year} | 2*{press} // {extras}
  year: «year {1975-2029}»
  imprint_year: 3*{year} | 3*<Hà Nội|TP. Hồ Chí Minh|Huế|Đà Nẵng><,| -> {year} | <Năm|Xuất bản năm|Năm xuất bản:|In năm> {year}
  extras: >-
    [credit~ <Giá:|Giá bìa:|Giá bán:> «only_price {25-450}.000<đ| đ| VNĐ|>»] // <2*|blurb~ ISBN[:] «isbn
    978-604-{10-99}-{1000-9999}-{0-9}»>
  middle: >-
    4* | 2*subtitle~ «subtitle {subtitle}» | 3*credit~ <Tái bản|In> «edition lần thứ <{2-30}|hai|ba|tư|năm>» |
    subtitle~ «volume Tập {1-12}» | blurb~ {blurb} | credit~ <Minh họa:|Bìa:> «illustrator {person}»
  praise: "5* | blurb~ {blurb} | badge~ {badge} | blurb~ Lời giới thiệu của «foreword {person}»"
  badge: Best seller | Sách bán chạy | Ấn bản đặc biệt | «award Giải thưởng {latin} {1990-2024}»
