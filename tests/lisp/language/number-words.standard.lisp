;;;; Integers in words and in Roman numerals.

(format nil "~r, ~r, ~r" 0 -21 1002003)
;=> "zero, negative twenty-one, one million two thousand three"
(format nil "~:r, ~:r, ~:r, ~:r, ~:r" 1 12 20 103 1000)
;=> "first, twelfth, twentieth, one hundred third, one thousandth"
(format nil "~@r ~:@r" 1994 1994)  ;=> "MCMXCIV MDCCCCLXXXXIIII"
