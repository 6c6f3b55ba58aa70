def test_descent(figreel_check):
    figreel_check("descent", style="course", size=800)
