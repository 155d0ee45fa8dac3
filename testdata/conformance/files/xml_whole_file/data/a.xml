<r><order><item no='01' sku="a"><qty>9</qty></item><item  sku = 'b"&#233;>' at="12:30"><qty> 10.0 </qty><x></x>&apos;&lt;
<y k=""/></item></order><empty/></r>