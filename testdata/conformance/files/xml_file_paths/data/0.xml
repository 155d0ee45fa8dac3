<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE shop SYSTEM "shop.dtd">
<shop name="A > B
&#10;C" id='it&apos;s'>
 <order no="1"><item sku="a" kind="toy"><qty>2</qty><tag>x</tag><tag>y</tag><item sku="inner"/></item><item sku="b"><qty> 7 </qty><note>a<b>b</b><!-- c --><![CDATA[<d>]]>&#x1F600;
e &amp;lt;</note></item><buyer>Åsa</buyer></order>
 <order no="2"><item sku="c" kind=""><tag>z</tag></item><buyer/></order><total>3</total></shop>