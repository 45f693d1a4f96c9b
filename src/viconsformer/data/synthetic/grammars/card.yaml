# Business cards. The settings are explained in shop.yaml.
flush_left: 0.6
close_up: 0.8
clutter: [[], [], [], [stray]]
may_lack: [job, job, email, email, website, website, fax, fax, address, tax_code, account, hours, facebook]
never_has: [title, author, total, expiry]
rules:
  noun: 3*công ty | doanh nghiệp | đơn vị | văn phòng
  board: >-
    3*{firm} // {holder} // {contact} | 2*{holder} // {firm} // {contact} | logo~ {brand} && {holder} // {firm} //
    {contact} | {firm} // {holder} && {narrow_contact}
  firm: >-
    <mid|small>~ «name «employer <3*{company}|<Nha khoa|Salon|Gara|Văn phòng luật sư|Nhà hàng|Ngân hàng> {business}>»» //
    <3*|tiny~ «slogan {phrase}»>
  holder: "big~ [ThS.|BS.|Mr.|Ms.|KTS.] «holder {person}» ;; <4*small~ [Chức vụ:] «job {role}»|>"
  role: >-
    [Phó] Giám đốc [điều hành|kinh doanh|chi nhánh] | Trưởng phòng <nhân sự|kỹ thuật|marketing|dự án> | <Chuyên viên|Nhân
    viên> <tư vấn|kinh doanh|tín dụng> | Kế toán trưởng | Luật sư | Kiến trúc sư | <Sales|Project|General> Manager | CEO
  contact: >-
    <3*small~ {address_line}|> // small~ <{phone_line}|<M:|Mobile:|Di động:|T:> «phone {mobile}»> <3*|- Fax: «fax
    {landline}»|// small~ <Fax:|F:> «fax {landline}»> // <2*exact~ {email_line}|> // [exact~ {website_line}] // <4*|tiny~
    MST: «tax_code {tax_number}»> // <5*|tiny~ <STK:|Số tài khoản:> «account {1000000000-9999999999}» [- Ngân hàng {letter}{letter}B]>
  narrow_contact: "half~ {phone_line} ;; [exact~ {email_line}] ;; [half~ {address_line}]"
